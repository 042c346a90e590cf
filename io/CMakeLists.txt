navcheck_library(io)
