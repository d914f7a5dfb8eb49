package ladle.testing;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Leaves a test out, and says so, if .ci/setup had no micromamba to install what it needs. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(NeedsConda.Condition.class)
public @interface NeedsConda {
  /** Folders in {@link Site#TOOLS}. */
  String[] value();

  /** With CI=true nothing is left out, so a missing program fails the test. */
  final class Condition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext test) {
      List<String> missing =
          findAnnotation(test.getElement(), NeedsConda.class).stream()
              .flatMap(needs -> Stream.of(needs.value()))
              .filter(tool -> !Files.exists(Site.TOOLS.resolve(tool).resolve(".complete")))
              .toList();
      if (missing.isEmpty() || "true".equals(System.getenv("CI"))) {
        return ConditionEvaluationResult.enabled(null);
      }
      String notice =
          "Left out: %s%s, for want of %s from conda-forge"
              .formatted(
                  test.getRequiredTestClass().getSimpleName(),
                  test.getTestMethod().map(method -> "." + method.getName()).orElse(""),
                  String.join(" and ", missing));
      System.err.println(notice);
      return ConditionEvaluationResult.disabled(notice);
    }
  }
}
