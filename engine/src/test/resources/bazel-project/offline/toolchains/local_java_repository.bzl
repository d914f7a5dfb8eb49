def local_java_repository(**arguments):
    pass
