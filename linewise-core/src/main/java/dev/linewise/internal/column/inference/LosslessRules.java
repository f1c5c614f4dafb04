package dev.linewise.internal.column.inference;

/**
 * The types of a conversion, which must give every value back.
 *
 * @param typed false if only the nesting is wanted, with a string for each value
 * @param knowsMark whether the decimal mark is given
 * @param knowsZone whether the zone of times that name none is given
 */
public record LosslessRules(boolean typed, boolean knowsMark, boolean knowsZone)
    implements InferenceRules {
  /** Finds the nesting alone. */
  public static final LosslessRules NESTING = new LosslessRules(false, false, false);

  @Override
  public Candidates newCandidates() {
    return new LosslessCandidates(this);
  }

  @Override
  public boolean makesMaps(boolean insideArray) {
    return true;
  }
}
