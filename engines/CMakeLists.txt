navcheck_library(engines COMPONENT engines)
navcheck_use_if_on(engines zstd)
