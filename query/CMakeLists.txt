navcheck_library(query COMPONENT game)
