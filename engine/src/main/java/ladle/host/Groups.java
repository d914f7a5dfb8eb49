package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.List;
import java.util.Optional;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Recipe;

/** The host's groups, and which of them this process can give its files to. */
@Internal
public final class Groups {
  private Groups() {}

  public static void require(Recipe recipe) {
    Optional<Failure> refusal = refusal(recipe);
    if (refusal.isPresent()) {
      throw refusal.get();
    }
  }

  /** Why this user cannot build or fetch a restricted package, if that is so. */
  public static Optional<Failure> refusal(Recipe recipe) {
    String name = recipe.ruled().group();
    if (name == null) {
      return Optional.empty();
    }
    String rule =
        "%s is restricted to the group '%s'%s"
            .formatted(
                recipe.module(),
                name,
                recipe.ruled().restriction().map(mark -> " by " + mark.place()).orElse(""));
    try {
      Optional<GroupPrincipal> group = find(name);
      if (group.isEmpty()) {
        return Optional.of(
            Failure.request(rule + ", and this host has no such group")
                .withFix("correct the name, or have the group made"));
      }
      return mayGiveTo(group.get())
          ? Optional.empty()
          : Optional.of(
              Failure.request(rule + ", and you are not in it")
                  .withFix("have a member do it; if you have just joined, log in again"));
    } catch (IOException e) {
      return Optional.of(Failure.io("look up the group " + name, e));
    }
  }

  /** By its name or its number. */
  static Optional<GroupPrincipal> find(String name) throws IOException {
    try {
      return Optional.of(
          FileSystems.getDefault()
              .getUserPrincipalLookupService()
              .lookupPrincipalByGroupName(name));
    } catch (UserPrincipalNotFoundException e) {
      return Optional.empty();
    }
  }

  /** Numbers are compared, since a directory service's names may hold spaces. */
  private static boolean mayGiveTo(GroupPrincipal group) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/status"), ISO_8859_1)) {
      List<String> words = List.of(line.strip().split("\\s+"));
      if (words.get(0).equals("Uid:") && words.get(2).equals("0")) {
        return true;
      }
      if (words.get(0).equals("Gid:") || words.get(0).equals("Groups:")) {
        for (String number : words.subList(1, words.size())) {
          if (find(number).equals(Optional.of(group))) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
