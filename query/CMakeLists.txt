navcheck_library(query)
