package ladle.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.model.Internal;

/** The parameters that a file may set whatever its kind, and what Ladle does about each. */
@Internal
public final class GeneralParameters {
  /** Common to all easyblocks, and followed wherever EasyBuild follows them. */
  private static final Set<String> FOLLOWED =
      words(
          """
      amdgcn_capabilities bitbucket_account builddependencies buildininstalldir buildopts \
      checksums configopts cuda_compute_capabilities data_sources dependencies description \
      dontcreateinstalldir easyblock enhance_sanity_check exts_classmap exts_default_options \
      exts_defaultclass exts_filter exts_list fix_bash_shebang_for fix_perl_shebang_for \
      fix_python_shebang_for github_account group hidden hiddendependencies homepage installopts \
      keepsymlinks maxparallel modaliases modaltsoftname modextrapaths modextrapaths_append \
      modextravars modloadmsg modluafooter modtclfooter module_only name osdependencies parallel \
      patches postinstallcmds postinstallmsgs postinstallpatches prebuildopts preconfigopts \
      preinstallopts pretestopts runtest sanity_check_commands sanity_check_paths skipsteps \
      software_license source_urls sources start_dir testopts tests toolchain toolchainopts \
      unpack_options unwanted_env_vars version versionprefix versionsuffix""");

  /**
   * These change no software: they are notes, some for the module, or tune EasyBuild's own
   * workings.
   */
  private static final Set<String> WITHOUT_EFFECT =
      words(
          """
      abs_path_compilers check_ldshared check_version max_py_majver max_py_minver req_py_majver \
      req_py_minver unrecognized_configure_options \
      accept_eula allow_append_abs_path allow_prepend_abs_path allow_system_deps bin_lib_subdirs \
      build_info_msg buildstats check_readelf_rpath citing cleanupoldbuild cleanupoldinstall \
      cuda_sanity_ignore_files deprecated docpaths docurls download_instructions \
      easybuild_version examples exts_download_dep_fail include_modpath_extensions key \
      license_file license_server license_server_port module_depends_on moduleclass \
      moduleforceunload moduleloadnoconflict modunloadmsg multi_deps_load_default \
      recursive_module_unload \
      site_contacts skip skip_mod_files_sanity_check software_license_urls upstream_contacts \
      usage whatis""");

  /** Setting one of these makes a file unbuildable. Some belong to particular easyblocks. */
  private static final Set<String> REFUSED =
      words(
          """
      banned_linked_shared_libs block keeppreviousinstall moddependpaths \
      module_search_path_headers multi_deps onlytcmod required_linked_shared_libs \
      set_env_external_modules stop zipped_egg""");

  /** Conveniences of the module that Ladle leaves out, with a warning. */
  private static final Set<String> LEFT_OUT = words("click_autocomplete_bins");

  private static final Set<String> READ_BEFORE_KINDS =
      words(
          """
 builddependencies buildininstalldir dependencies group modaltsoftname name osdependencies \
 sources toolchain version versionprefix versionsuffix""");

  private static final Map<String, String> SYNONYMS =
      pairs(
          """
      build_deps=builddependencies build_in_install_dir=buildininstalldir build_opts=buildopts \
      build_stats=buildstats clean_up_old_build=cleanupoldbuild \
      clean_up_old_install=cleanupoldinstall configure_opts=configopts deps=dependencies \
      do_not_create_install_dir=dontcreateinstalldir doc_paths=docpaths doc_urls=docurls \
      env_mod_aliases=modaliases env_mod_alt_soft_name=modaltsoftname \
      env_mod_category=moduleclass env_mod_depends_on=module_depends_on \
      env_mod_extra_paths=modextrapaths env_mod_extra_vars=modextravars \
      env_mod_force_unload=moduleforceunload env_mod_load_msg=modloadmsg \
      env_mod_load_no_conflict=moduleloadnoconflict env_mod_lua_footer=modluafooter \
      env_mod_tcl_footer=modtclfooter env_mod_unload_msg=modunloadmsg \
      exts_class_map=exts_classmap exts_default_class=exts_defaultclass \
      exts_default_opts=exts_default_options hidden_deps=hiddendependencies \
      include_modulepath_exts=include_modpath_extensions install_opts=installopts \
      keep_previous_install=keeppreviousinstall keep_symlinks=keepsymlinks makeopts=buildopts \
      max_parallel=maxparallel modulepath_prepend_paths=moddependpaths \
      only_toolchain_env_mod=onlytcmod os_deps=osdependencies post_install_cmds=postinstallcmds \
      post_install_msgs=postinstallmsgs post_install_patches=postinstallpatches \
      pre_build_opts=prebuildopts pre_configure_opts=preconfigopts \
      pre_install_opts=preinstallopts pre_test_opts=pretestopts premakeopts=prebuildopts \
      recursive_env_mod_unload=recursive_module_unload run_test=runtest \
      sanity_check_cmds=sanity_check_commands \
      skip_fortran_mod_files_sanity_check=skip_mod_files_sanity_check skip_steps=skipsteps \
      test_opts=testopts toolchain_opts=toolchainopts unpack_opts=unpack_options \
      version_prefix=versionprefix version_suffix=versionsuffix""");

  /** The words that a file puts before and after the command of each step. */
  public static final Map<String, List<String>> AROUND_COMMANDS =
      Map.of(
          "configure", List.of("preconfigopts", "configopts"),
          "build", List.of("prebuildopts", "buildopts"),
          "test", List.of("pretestopts", "testopts"),
          "install", List.of("preinstallopts", "installopts"));

  /** The parameters for which a list means one build for each item. */
  public static final List<String> REPEATED =
      List.of(
          "preconfigopts",
          "configopts",
          "prebuildopts",
          "buildopts",
          "preinstallopts",
          "installopts");

  /** The parameters by which a step before the last may come to install. */
  public static final Map<String, List<String>> MAY_INSTALL =
      Map.of(
          "configure", List.of("preconfigopts", "configure_cmd"),
          "build", List.of("prebuildopts", "buildopts", "build_cmd", "cmds_map"),
          "test", List.of("pretestopts", "runtest"));

  private GeneralParameters() {}

  public static Set<String> words(String text) {
    return Set.copyOf(Arrays.asList(text.split(" ")));
  }

  /** Reads "key=value key=value". */
  static Map<String, String> pairs(String text) {
    Map<String, String> pairs = new HashMap<>();
    for (String pair : text.split(" ")) {
      pairs.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
    return Collections.unmodifiableMap(pairs);
  }

  /** The usual name of a parameter that has two. */
  public static String usualName(String name) {
    return SYNONYMS.getOrDefault(name, name);
  }

  public static boolean isCommon(String name) {
    return FOLLOWED.contains(name)
        || WITHOUT_EFFECT.contains(name)
        || REFUSED.contains(name)
        || LEFT_OUT.contains(name);
  }

  /** Whether it changes nothing but the module or the checks. */
  static boolean isOnlyForModule(String name) {
    // A kind may hand a licence to its installer.
    boolean forInstaller = name.startsWith("license_") || name.equals("key");
    return (WITHOUT_EFFECT.contains(name) && !forInstaller)
        || LEFT_OUT.contains(name)
        || name.contains("sanity_check")
        || (name.startsWith("mod") && isCommon(name) && !name.equals("module_only"))
        || Set.of("description", "homepage", "hidden", "software_license").contains(name);
  }

  public static boolean isReadBeforeKinds(String name) {
    return READ_BEFORE_KINDS.contains(name);
  }

  public static boolean isRefused(String name) {
    return REFUSED.contains(name);
  }

  public static boolean isLeftOut(String name) {
    return LEFT_OUT.contains(name);
  }

  /** Whether the name marks a variable as the file's own. */
  public static boolean isLocal(String name) {
    return name.startsWith("local_") || name.startsWith("_") || name.length() == 1;
  }

  public static List<String> common() {
    List<String> names = new ArrayList<>(FOLLOWED);
    names.addAll(WITHOUT_EFFECT);
    names.addAll(REFUSED);
    return names;
  }
}
