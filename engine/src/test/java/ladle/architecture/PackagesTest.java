package ladle.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;

/** Holds the table of packages in docs/architecture.md. */
class PackagesTest {
  private static final String TESTS =
      PackagesTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  private static final JavaClasses ENGINE =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TESTS))
          .importPackages("ladle");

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
}
