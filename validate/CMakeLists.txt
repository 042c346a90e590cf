navcheck_library(validate)
