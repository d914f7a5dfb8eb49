cc_library(name = "answer", srcs = ["answer.cc"], linkstatic = True)
