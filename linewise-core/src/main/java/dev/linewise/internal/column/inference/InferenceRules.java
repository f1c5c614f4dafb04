package dev.linewise.internal.column.inference;

import dev.linewise.internal.column.value.ConversionPolicy;
import java.io.Serializable;

/** What inference looks for. An engine with types of its own brings its own. */
public interface InferenceRules extends Serializable {
  /** Linewise's own rules. */
  enum Own implements InferenceRules {
    /** Fields and their types. */
    TYPES,
    /** Only which fields there are, so that every key outside an array is one. */
    NAMES;

    @Override
    public Candidates newCandidates() {
      return new ExactCandidates();
    }

    @Override
    public boolean testsValues() {
      return this == TYPES;
    }

    @Override
    public boolean makesMaps(boolean insideArray) {
      return this == TYPES || insideArray;
    }
  }

  Candidates newCandidates();

  default ConversionPolicy policy() {
    return ConversionPolicy.Exact.RULES;
  }

  default boolean testsValues() {
    return true;
  }

  /** Whether an object with very many keys is taken for a map. */
  boolean makesMaps(boolean insideArray);
}
