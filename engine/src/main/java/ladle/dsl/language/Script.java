package ladle.dsl.language;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import ladle.model.Internal;

/** A recipe or an include, parsed. It never changes, so several threads may run it at once. */
@Internal
public final class Script {
  private final Path file;
  private final String text;
  private final Node.Sequence tree;
  private final AllowList findings;

  private Script(Path file, String text, List<Node> statements, Set<String> handleMethods) {
    this.file = file;
    this.text = text;
    this.tree = new Node.Sequence(Node.Position.NONE, statements);
    this.findings = new AllowList(tree, handleMethods);
  }

  /** Besides the methods of plain data, the script may name {@code handleMethods}. */
  public static Script parse(Path file, String text, Set<String> handleMethods) {
    List<Node> everyday = QuickParser.parse(text);
    return new Script(
        file, text, everyday != null ? everyday : GroovyParser.parse(file, text), handleMethods);
  }

  public Path file() {
    return file;
  }

  public String text() {
    return text;
  }

  /** Its methods come first, so that any statement can call them. */
  Node.Sequence tree() {
    return tree;
  }

  AllowList findings() {
    return findings;
  }

  /** The methods that it defines, in the order of its text. */
  public List<String> methodNames() {
    List<String> names = new ArrayList<>();
    for (Node node : tree.statements()) {
      if (node instanceof Node.Method method) {
        names.add(method.name());
      }
    }
    return names;
  }

  /** Its calls of words and of its own methods, wherever they stand. */
  public List<Node.Invocation> wordCalls() {
    return Collections.unmodifiableList(findings.wordCalls);
  }

  Place place(Node node) {
    return new Place(this, node);
  }
}
