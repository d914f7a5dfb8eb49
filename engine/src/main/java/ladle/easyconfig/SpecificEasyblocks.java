package ladle.easyconfig;

import java.util.Set;

/**
 * EasyBuild prefers a package's own easyblock to the generic one that a list names as its default.
 * These packages have one, so building them in the generic way would give something else.
 */
final class SpecificEasyblocks {
  private static final Set<String> PACKAGES =
      Vocabulary.words(
          """
      AOCL-LAPACK cryptography dm-reverb FlexiBLAS jaxlib LAPACK Mesa netcdf4-python nose numexpr \
      numpy OpenSSL pybind11 PyTorch PyZMQ reticulate Rmpi Rserve scipy sympy TensorFlow \
      Term::ReadLine::Gnu torchvision wxPython XML""");

  private SpecificEasyblocks() {}

  static boolean replaces(String packageName, Parameters own) {
    return PACKAGES.contains(packageName) && !own.isSet("easyblock");
  }
}
