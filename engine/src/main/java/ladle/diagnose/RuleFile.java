package ladle.diagnose;

import java.util.List;
import java.util.Map;

/**
 * One file of knowledge about logs.
 *
 * @param margins what tools put before each line of the output that they quote
 * @param providers the package for a header, library or command, by its name in lower case
 */
record RuleFile(
    List<Rule> rules,
    Map<LineKind, List<LinePattern>> lines,
    List<LinePattern> margins,
    Map<String, String> providers) {}
