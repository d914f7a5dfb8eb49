package ladle.modulefile;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import ladle.model.EnvChange;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.testing.ModuleSystem;
import ladle.testing.Result;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoadingModulesTest {
  @TempDir Path root;

  @ParameterizedTest
  @EnumSource
  void aSharedDependencyStaysUntilItsLastUserIsUnloaded(ModuleSystem system) {
    Shelf shelf = new Shelf(root, system, false);
    Receipt base = shelf.add("base/1", module -> {});
    shelf.add("left/1", module -> module.needs(base));
    shelf.add("right/1", module -> module.needs(base));

    shelf
        .shell("module load left right; module unload left; loaded; module unload right; loaded")
        .prints("base/1 right/1", "");
    shelf.shell("module load base; module load left; module unload left; loaded").prints("base/1");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LMOD_READING_TCL")
  void theUsersOwnFlagsSurviveLoadingAndUnloadingInAnyOrder(ModuleSystem system) {
    Shelf shelf = new Shelf(root, system, false);
    shelf.add("jax/1", module -> module.environment.add(flags("--cuda=/opt/cuda")));
    shelf.add("jax/2", module -> module.environment.add(flags("--cuda=/opt/new")));
    shelf.add("other/1", module -> module.environment.add(flags("-I c")));

    shelf
        .shell(
            """
        module load jax/1; echo "$XLA_FLAGS"; module unload jax; echo "${XLA_FLAGS-unset}"
        export XLA_FLAGS='--dump=gs://bucket/ -I a -I b'
        module load jax/1 other; echo "$XLA_FLAGS"
        XLA_FLAGS+=' --late'
        module switch jax/1 jax/2; echo "$XLA_FLAGS"
        module purge; echo "$XLA_FLAGS"
        """)
        .prints(
            "--cuda=/opt/cuda",
            "unset",
            "-I c --cuda=/opt/cuda --dump=gs://bucket/ -I a -I b",
            "--cuda=/opt/new -I c --dump=gs://bucket/ -I a -I b --late",
            "--dump=gs://bucket/ -I a -I b --late");
  }

  @ParameterizedTest
  @EnumSource
  void theSystemsFoldersStayOnAPathThatWasUnsetUntilItsLastModuleLeaves(ModuleSystem system) {
    Shelf shelf = new Shelf(root, system, false);
    for (String name : List.of("a", "b")) {
      shelf.site().write(name + "/man1/" + name + ".1", ".TH x 1");
      shelf.add(
          name + "/1",
          module -> {
            module.environment.add(EnvChange.prependPath("MANPATH", root + "/" + name));
            module.environment.add(EnvChange.prependPath("INFOPATH", "/" + name + " x"));
            module.environment.add(EnvChange.prependPath("XDG_DATA_DIRS", "/" + name));
          });
    }

    shelf
        .shell(
            """
        show() { echo "$(manpath -q | sed "s|$PWD||g; s|:*$system|:SYSTEM|; s|:*$||") ${INFOPATH/::/:} $XDG_DATA_DIRS"; }
        system=$(manpath -q)
        module load a b; show
        module unload a; show
        module unload b; echo "${MANPATH-unset} ${INFOPATH-unset} ${XDG_DATA_DIRS-unset}"
        module load b a; module purge; env | grep -c 'MANPATH\\|INFOPATH\\|XDG_' || true
        export MANPATH=/own XDG_DATA_DIRS=/usr/local/share:/usr/share
        module load a; echo "${MANPATH#$PWD}"
        module unload a; echo "$MANPATH $XDG_DATA_DIRS"
        """)
        .prints(
            "/b:/a:SYSTEM /b x:/a x: /b:/a:/usr/local/share:/usr/share",
            "/b:SYSTEM /b x: /b:/usr/local/share:/usr/share",
            "unset unset unset",
            "0",
            "/a:/own",
            "/own /usr/local/share:/usr/share");
  }

  private static EnvChange flags(String text) {
    return new EnvChange(EnvChange.Operation.PREPEND, "XLA_FLAGS", text, " ");
  }

  @ParameterizedTest
  @EnumSource
  void aFamilyWithAHyphenLoadsAndHasOneMemberAtATime(ModuleSystem system) {
    Shelf shelf = new Shelf(root, system, false);
    shelf.add("left/1", module -> module.family = "linear-algebra");
    shelf.add("right/1", module -> module.family = "linear-algebra");

    Result result = shelf.shell("module load left; module load right || true; loaded").succeeds();

    assertThat(result.out().strip()).isIn("left/1", "right/1");
    shelf.shell("module load left; module switch left right; loaded").prints("right/1");
  }

  @ParameterizedTest
  @EnumSource
  void defaultsHiddenVersionsAndAliasesAreObeyed(ModuleSystem system) {
    Shelf shelf = new Shelf(root, system, false);
    Receipt first = shelf.add("java/1.5", module -> module.isDefault = true);
    shelf.add("java/2.0.8", module -> module.extensions.add("jshell/2.0"));
    shelf.add("java/3", module -> module.hidden = true);
    shelf.add("java/lts", module -> module.aliasOf = ModuleName.parse("java/2.0.8"));

    shelf
        .shell(
            "module -t avail; for name in java java/3 java/lts; do module load $name; loaded; module purge; done")
        .prints("java/1.5", "java/3", "java/2.0.8");
    shelf.shell("module -t avail").says("java/2.0.8").doesNotSay("java/3", "-alias");
    assertThat(shelf.writer().howToLoad(List.of(first))).endsWith("module load java/1.5");
  }

  @Test
  void theSitesOwnModulercLinesAreKeptAndItsDefaultWins() {
    Shelf shelf = new Shelf(root, ModuleSystem.LMOD, false);
    String own = "-- ours\r\nmodule_version(\"toy/1\", \"default\")";
    Path rc = shelf.site().write("prefix/modules/all/toy/.modulerc.lua", own);
    shelf.add("toy/1", module -> {});
    shelf.add("toy/2", module -> module.isDefault = true);
    shelf.add("toy/3", module -> module.hidden = true);

    assertThat(rc).content().startsWith(own + "\n").contains("hide_version(\"toy/3\")");
    shelf.shell("module load toy; loaded").prints("toy/1");

    shelf.add("toy/3", module -> {});
    assertThat(Site.read(rc)).isEqualTo(own + "\n");
  }

  @Test
  void aSitesTclModulercIsNotSilencedByALuaOne() {
    Shelf shelf = new Shelf(root, ModuleSystem.LMOD, false);
    shelf.site().write("prefix/modules/all/toy/.modulerc", "#%Module\nmodule-version toy/1 old\n");
    shelf.add("toy/1", module -> {});
    shelf.add("toy/2", module -> module.hidden = true);

    shelf.shell("module -t avail; module load toy/old; loaded").prints("toy/1").doesNotSay("toy/2");
  }

  @Test
  void theVersionThatWasMadeDefaultLastStaysTheDefault() {
    Shelf shelf = new Shelf(root, ModuleSystem.LMOD, false);
    shelf.add("toy/2", module -> module.isDefault = true);
    shelf.add("toy/1", module -> module.isDefault = true);
    shelf.add("toy/3", module -> {});

    shelf.shell("module load toy; loaded").prints("toy/1");
  }

  @ParameterizedTest
  @EnumSource
  void inAHierarchyEachModuleLoadsTheDependencyThatItWasBuiltWith(ModuleSystem system) {
    Shelf shelf = new Shelf(root, system, true);
    Receipt coreZlib = shelf.add("zlib/1.3", module -> module.sets("ZLIB", "core"));
    shelf.add("tool/1", module -> module.needs(coreZlib));
    Receipt gcc = shelf.add("GCC/14", Shelf.Draft::isCompiler);
    shelf.shell("module load tool; loaded").prints("tool/1 zlib/1.3");

    Receipt gccZlib = shelf.add("zlib/1.3", module -> module.builtWith(gcc).sets("ZLIB", "gcc"));
    Receipt png = shelf.add("png/1", module -> module.builtWith(gcc).needs(gccZlib));

    assertThat(png.module()).hasToString("png/1-GCC-14");
    shelf
        .shell(
            """
        module load png/1 || echo 'not yet'
        module load GCC tool; echo "$ZLIB"; module unload tool; loaded
        module purge
        """
                + String.join("\n", shelf.writer().howToLoad(List.of(png)))
                + "\necho $ZLIB; loaded")
        .prints("not yet", "core", "GCC/14", "gcc", "GCC/14 png/1 zlib/1.3");
  }
}
