package dev.linewise.internal.problem;

/** Carries a problem out of a parser. It has no stack trace, since millions may be skipped. */
public final class ProblemException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Problem problem;

  public ProblemException(Problem problem) {
    super(problem.what(), null, false, false);
    this.problem = problem;
  }

  /** For a record that is not what its format asks for. */
  public static ProblemException malformed(String what, String advice, Object... arguments) {
    return new ProblemException(Problem.malformed(what, advice, arguments));
  }

  public Problem problem() {
    return problem;
  }
}
