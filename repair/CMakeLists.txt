navcheck_library(repair)
