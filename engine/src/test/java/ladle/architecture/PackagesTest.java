package ladle.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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
  private static final JavaClasses ENGINE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("ladle");

  private static final Pattern ROW = Pattern.compile("\\| `([a-z]+)` \\|[^|]+\\|([^|]*)\\|");

  @Test
  void eachPackageImportsOnlyWhatTheManualAllows() {
    Map<String, List<String>> allowed = new HashMap<>();
    ROW.matcher(Site.read(Site.CHECKOUT.resolve("docs/architecture.md")))
        .results()
        .forEach(row -> allowed.put(row.group(1), List.of(row.group(2).strip().split(", "))));
    Set<String> violations = new TreeSet<>();
    ENGINE.forEach(
        type -> {
          String from = topPackage(type.getPackageName());
          assertThat(allowed).containsKey(from);
          type.getDirectDependenciesFromSelf().stream()
              .map(dependency -> dependency.getTargetClass().getBaseComponentType())
              .filter(target -> target.getPackageName().startsWith("ladle."))
              .forEach(
                  target -> {
                    String to = topPackage(target.getPackageName());
                    if (!to.equals(from)
                        && !to.equals("model")
                        && !allowed.get(from).contains(to)
                        && !allowed.get(from).contains("all")) {
                      violations.add(type.getName() + " -> " + target.getName());
                    }
                  });
        });
    assertThat(allowed.keySet())
        .isEqualTo(
            ENGINE.stream()
                .map(type -> topPackage(type.getPackageName()))
                .collect(Collectors.toSet()));
    assertThat(violations).isEmpty();
  }

  @Test
  void onlyTheDslKnowsGroovy() {
    noClasses()
        .that()
        .resideOutsideOfPackage("ladle.dsl..")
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

  private static String topPackage(String name) {
    return name.split("\\.")[1];
  }
}
