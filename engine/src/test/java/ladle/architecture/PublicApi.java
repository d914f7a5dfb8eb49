package ladle.architecture;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import java.util.Set;
import java.util.TreeSet;
import ladle.model.Internal;

/** What programs may use: each class, and each member after its class's name and a space. */
final class PublicApi {
  private static final Set<String> OF_EVERY_OBJECT =
      Set.of("equals(Object)", "hashCode()", "toString()");

  private PublicApi() {}

  /** All that is public and not marked {@link Internal}. */
  static Set<String> of(JavaClasses classes) {
    Set<String> names = new TreeSet<>();
    for (JavaClass type : classes) {
      if (isOffered(type)) {
        String name = type.getName().substring("ladle.".length());
        names.add(name);
        type.getMembers().stream()
            .filter(member -> isVisible(member) && !isInternal(member))
            .map(PublicApi::signature)
            .filter(signature -> !OF_EVERY_OBJECT.contains(signature))
            .forEach(signature -> names.add(name + " " + signature));
      }
    }
    return names;
  }

  /** Each line holds a class and its members. */
  static Set<String> parse(String listing) {
    Set<String> names = new TreeSet<>();
    for (String line : listing.lines().toList()) {
      String[] words = line.split(" ");
      names.add(words[0]);
      for (int i = 1; i < words.length; i++) {
        names.add(words[0] + " " + words[i]);
      }
    }
    return names;
  }

  private static boolean isOffered(JavaClass type) {
    return isVisible(type)
        && !type.isAnnotatedWith(Internal.class)
        && type.getEnclosingClass().map(PublicApi::isOffered).orElse(true);
  }

  /** The mark on a record's component reaches its accessor, and the constructor's parameter. */
  private static boolean isInternal(JavaMember member) {
    return member.isAnnotatedWith(Internal.class)
        || (member instanceof JavaCodeUnit code
            && code.getParameters().stream().anyMatch(it -> it.isAnnotatedWith(Internal.class)));
  }

  private static boolean isVisible(HasModifiers element) {
    Set<JavaModifier> modifiers = element.getModifiers();
    return (modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED))
        && !modifiers.contains(JavaModifier.SYNTHETIC);
  }

  private static String signature(JavaMember member) {
    return member instanceof JavaCodeUnit code
        ? code.getRawParameterTypes().stream()
            .map(JavaClass::getSimpleName)
            .collect(joining(",", member.getName() + "(", ")"))
        : member.getName();
  }
}
