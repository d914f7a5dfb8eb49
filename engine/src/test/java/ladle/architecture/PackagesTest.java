package ladle.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.PrintStream;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ladle.model.Internal;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;

/** Holds the code to docs/architecture.md. */
class PackagesTest {
  /** As they were compiled, with each lambda still in its place. */
  private static final JavaClasses ENGINE =
      new ClassFileImporter().importPath(Site.CHECKOUT.resolve("target/classes"));

  private static final Pattern ROW = Pattern.compile("\\| `([a-z.]+)` \\|[^|]+\\|([^|]*)\\|");

  @Test
  void eachPackageImportsOnlyWhatTheManualAllows() {
    Map<String, List<String>> allowed = new HashMap<>();
    ROW.matcher(Site.read(Site.CHECKOUT.resolve("docs/architecture.md")))
        .results()
        .forEach(row -> allowed.put(row.group(1), List.of(row.group(2).strip().split(", "))));
    Set<String> violations = new TreeSet<>();
    ENGINE.forEach(
        type -> {
          String from = rowOf(type.getPackageName(), allowed.keySet());
          assertThat(allowed).containsKey(from);
          type.getDirectDependenciesFromSelf().stream()
              .map(dependency -> dependency.getTargetClass().getBaseComponentType())
              .filter(target -> target.getPackageName().startsWith("ladle."))
              .forEach(
                  target -> {
                    String to = rowOf(target.getPackageName(), allowed.keySet());
                    if (!to.equals(from)
                        && !Set.of("model", "fs").contains(to)
                        && !allowed.get(from).contains(to)
                        && !allowed.get(from).contains("all")) {
                      violations.add(type.getName() + " -> " + target.getName());
                    }
                  });
        });
    assertThat(allowed.keySet())
        .isEqualTo(
            ENGINE.stream()
                .map(type -> rowOf(type.getPackageName(), allowed.keySet()))
                .collect(Collectors.toSet()));
    assertThat(violations).isEmpty();
  }

  @Test
  void fsNeedsNothingElseOfLadle() {
    noClasses()
        .that()
        .resideInAPackage("ladle.fs")
        .should()
        .dependOnClassesThat(
            resideInAPackage("ladle..")
                .and(not(resideInAPackage("ladle.fs")))
                .and(not(equivalentTo(Internal.class))))
        .check(ENGINE);
  }

  @Test
  void onlyFsDeletesTreesRenamesAtomicallyDigestsAndDecompresses() {
    noClasses()
        .that()
        .resideOutsideOfPackage("ladle.fs")
        .should()
        .accessField(StandardCopyOption.class, "ATOMIC_MOVE")
        .orShould()
        .callMethod(MessageDigest.class, "getInstance", String.class)
        .orShould()
        .callMethodWhere(
            target(owner(nameMatching(".*\\.(File|Path)Utils")))
                .and(target(nameMatching("(?i).*(delete|clean).*"))))
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(CRC32C?|(GZIP|Inflater|XZ|LZMA|Zstd|\\w*Compressor)InputStream)")
        .check(ENGINE);
  }

  @Test
  void theWiringGoesNoFurtherThanACommandsRunMethod() {
    noClasses()
        .that()
        .haveNameNotMatching("ladle\\.cli\\.(\\w+Command|Dispatcher|Wiring)")
        .should()
        .dependOnClassesThat()
        .haveSimpleName("Wiring")
        .check(ENGINE);
    JavaClass wiring = ENGINE.get("ladle.cli.Wiring");
    assertThat(wiring.getFieldsWithTypeOfSelf()).isEmpty();
    assertThat(wiring.getConstructorsWithParameterTypeOfSelf()).isEmpty();
    assertThat(wiring.getMethodsWithParameterTypeOfSelf())
        .extracting(JavaMethod::getName)
        .containsOnly("run");
  }

  @Test
  void onlyTheCommandLineKnowsPicocliOrPrints() {
    noClasses()
        .that()
        .resideOutsideOfPackage("ladle.cli")
        .should()
        .dependOnClassesThat(resideInAPackage("picocli..").or(equivalentTo(PrintStream.class)))
        .check(ENGINE);
  }

  @Test
  void whatIsNewlyPublicIsMarkedInternal() {
    Set<String> added = PublicApi.of(ENGINE);
    added.removeAll(released());
    assertThat(added).containsExactly("model.Internal");
  }

  @Test
  void whatTheFirstReleaseOfferedIsStillOffered() {
    Set<String> lost = released();
    lost.removeAll(PublicApi.of(ENGINE));
    assertThat(lost).isEmpty();
  }

  @Test
  void onlyTheLanguageKnowsGroovy() {
    noClasses()
        .that()
        .resideOutsideOfPackage("ladle.dsl.language")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("groovy..", "org.codehaus.groovy..", "org.apache.groovy..")
        .check(ENGINE);
  }

  @Test
  void onlyTheCallerReadsTheProcesssEnvironment() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Caller")
        .should()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(ENGINE);
  }

  @Test
  void noStaticFieldChanges() {
    fields().that().areStatic().should().beFinal().check(ENGINE);
  }

  /** A package without a row of its own counts as the one that it is in. */
  private static String rowOf(String name, Set<String> rows) {
    String own = name.substring("ladle.".length());
    return rows.contains(own) ? own : name.split("\\.")[1];
  }

  private static Set<String> released() {
    return PublicApi.parse(
        Site.read(
            Site.CHECKOUT.resolve("engine/src/test/resources/ladle/architecture/api-0.1.txt")));
  }
}
