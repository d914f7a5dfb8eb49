package ladle.model;

/** A compiled language, with the variables by which build systems learn its compiler and flags. */
public enum Language {
  C("CC", "CFLAGS"),
  CXX("CXX", "CXXFLAGS"),
  FORTRAN("FC", "FCFLAGS");

  private final String compilerVariable;
  private final String flagsVariable;

  Language(String compilerVariable, String flagsVariable) {
    this.compilerVariable = compilerVariable;
    this.flagsVariable = flagsVariable;
  }

  public String compilerVariable() {
    return compilerVariable;
  }

  public String flagsVariable() {
    return flagsVariable;
  }
}
