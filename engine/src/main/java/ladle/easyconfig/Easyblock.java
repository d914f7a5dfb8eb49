package ladle.easyconfig;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The generic easyblocks that Ladle can build, each with the parameters that it adds. */
enum Easyblock {
  CONFIGURE_MAKE("ConfigureMake", Extra.MAKE),
  CMAKE_MAKE("CMakeMake", Extra.MAKE, Extra.CMAKE),
  CMAKE_NINJA("CMakeNinja", Extra.MAKE, Extra.CMAKE, "build_dir"),
  CMAKE_MAKE_CP("CMakeMakeCp", Extra.MAKE, Extra.CMAKE, Extra.COPY),
  MESON_NINJA(
      "MesonNinja",
      "build_cmd build_dir build_type configure_cmd install_cmd ndebug separate_build_dir"),
  MAKE_CP("MakeCp", Extra.MAKE, Extra.COPY),
  CMD_CP("CmdCp", Extra.MAKE, Extra.COPY, "cmds_map"),
  SCONS("SCons", "prefix_arg"),
  WAF("Waf"),
  TARBALL("Tarball", Extra.TARBALL),
  BINARIES_TARBALL("BinariesTarball", Extra.TARBALL),
  BINARY("Binary", Extra.BINARY),
  JAR("JAR", Extra.BINARY),
  PACKED_BINARY("PackedBinary", Extra.BINARY),
  BUNDLE("Bundle", Extra.BUNDLE),
  TOOLCHAIN("Toolchain", Extra.BUNDLE),
  MODULE_RC("ModuleRC", "check_version"),
  PYTHON_PACKAGE("PythonPackage", Extra.PYTHON),
  PYTHON_BUNDLE("PythonBundle", Extra.BUNDLE, Extra.PYTHON),
  CMAKE_PYTHON_PACKAGE("CMakePythonPackage", Extra.MAKE, Extra.CMAKE, Extra.PYTHON),
  CONFIGURE_MAKE_PYTHON_PACKAGE("ConfigureMakePythonPackage", Extra.MAKE, Extra.PYTHON),
  PERL_MODULE("PerlModule", "options prefix_opt"),
  PERL_BUNDLE("PerlBundle", Extra.BUNDLE, "options prefix_opt"),
  R_PACKAGE("RPackage", "exts_subdir options unpack_sources");

  private static final class Extra {
    static final String MAKE =
        """
        build_cmd build_cmd_targets build_type configure_cmd configure_cmd_prefix \
        configure_without_installdir host_type install_cmd prefix_opt tar_config_opts test_cmd \
        unrecognized_configure_options""";
    static final String CMAKE =
        """
        abs_path_compilers allow_system_boost build_shared_libs generator install_libdir \
        install_target_subdir separate_build_dir srcdir""";
    static final String COPY = "files_to_copy with_configure";
    static final String TARBALL = "install_type options preinstall_cmd";
    static final String BINARY = "extract_sources install_cmd install_cmds prepend_to_path";
    static final String BUNDLE =
        """
        altroot altversion components default_component_specs default_easyblock \
        sanity_check_all_components sanity_check_components""";
    static final String PYTHON =
        """
        buildcmd check_ldshared download_dep_fail install_src install_target max_py_majver \
        max_py_minver options pip_ignore_installed pip_no_build_isolation pip_no_index \
        pip_verbose req_py_majver req_py_minver sanity_pip_check testinstall unpack_sources \
        unversioned_packages use_pip use_pip_editable use_pip_extras use_pip_for_deps \
        use_pip_requirement""";
  }

  private final String label;
  private final String parameters;

  Easyblock(String label, String... parameters) {
    this.label = label;
    this.parameters = " " + String.join(" ", parameters) + " ";
  }

  /**
   * Null for an easyblock that is Python code for one package, or a generic one that is lacking.
   */
  static @Nullable Easyblock named(String label) {
    for (Easyblock block : values()) {
      if (block.label.equals(label)) {
        return block;
      }
    }
    return null;
  }

  /** The easyblock that EasyBuild looks for when a file names none. */
  static String specificTo(String packageName) {
    return "EB_"
        + packageName
            .replace("_", "_underscore_")
            .replace("-", "_minus_")
            .replace("+", "_plus_")
            .replace(".", "_period_");
  }

  boolean takes(String parameter) {
    return parameters.contains(" " + parameter + " ");
  }

  List<String> parameters() {
    return List.of(parameters.strip().split(" "));
  }

  boolean isBundle() {
    return takes("components");
  }

  boolean isPython() {
    return takes("use_pip");
  }

  boolean isPerl() {
    return this == PERL_MODULE || this == PERL_BUNDLE;
  }

  boolean isCMake() {
    return takes("srcdir");
  }

  /** Whether it only moves files that were compiled elsewhere. */
  boolean isPrebuilt() {
    return takes("install_type") || takes("extract_sources");
  }

  @Override
  public String toString() {
    return label;
  }
}
