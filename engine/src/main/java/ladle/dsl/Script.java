package ladle.dsl;

import java.nio.file.Path;
import org.apache.groovy.parser.antlr4.AstBuilder;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.control.CompilationFailedException;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.ErrorCollector;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.control.messages.SyntaxErrorMessage;
import org.codehaus.groovy.syntax.SyntaxException;

/**
 * A recipe or an include, parsed. Only Groovy's parser runs: no name is resolved to a class, no
 * transformation is applied and no bytecode is made.
 */
record Script(Path file, String text, ModuleNode tree) {
  static Script parse(Path file, String text) {
    CompilerConfiguration configuration = CompilerConfiguration.DEFAULT;
    ErrorCollector errors = new ErrorCollector(configuration);
    SourceUnit unit = new SourceUnit("recipe", text, configuration, null, errors);
    try {
      ModuleNode tree = new AstBuilder(unit, false, false).buildAST();
      if (errors.hasErrors()) {
        throw new CompilationFailedException(0, unit);
      }
      return new Script(file, text, tree);
    } catch (CompilationFailedException e) {
      if (errors.hasErrors() && errors.getError(0) instanceof SyntaxErrorMessage message) {
        throw SyntaxMistakes.explain(file, text, message.getCause());
      }
      throw SyntaxMistakes.explain(file, text, new SyntaxException("this is not Groovy", 0, 0));
    }
  }

  Place place(ASTNode node) {
    return new Place(this, node);
  }
}
