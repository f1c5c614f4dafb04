package dev.linewise.internal.query.contract;

import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of {@code fieldsMatch}: how a header must agree with a contract's fields. */
enum HeaderMatch {
  /** The header has the contract's names, in their order. */
  EXACT,
  /** The header has the contract's names, in any order. */
  EQUAL,
  /** The header may have more names. */
  SUBSET,
  /** The header may have fewer names. */
  SUPERSET,
  /** The header has at least one of the names. */
  PARTIAL;

  static HeaderMatch of(@Nullable JsonValue given) {
    if (given == null) {
      return EXACT;
    }
    for (HeaderMatch match : values()) {
      if (match.name().toLowerCase(Locale.ROOT).equals(given.asString())) {
        return match;
      }
    }
    throw given.refusal("must be exact, equal, subset, superset or partial");
  }

  HeaderMatch allowingOthers() {
    return allowsFewer() ? PARTIAL : SUBSET;
  }

  /** {@code expected} has the name that each field must have in the header. */
  List<Problem> problems(List<ContractField> fields, List<String> expected, List<String> header) {
    Set<String> present = new HashSet<>(header);
    Set<String> others =
        new LinkedHashSet<>(this == SUBSET || this == PARTIAL ? List.of() : header);
    expected.forEach(others::remove);
    List<Problem> problems = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      ContractField field = fields.get(i);
      if (present.contains(expected.get(i))) {
        continue;
      }
      if (!allowsFewer()) {
        boolean renamed = i < header.size() && others.remove(header.get(i));
        problems.add(
            mismatch(
                field.name,
                renamed
                    ? "the column is called " + Texts.quoted(header.get(i))
                    : "the file has no such column"));
      } else if (field.required) {
        problems.add(
            new Problem(
                Problem.Rule.REQUIRED,
                field.name,
                null,
                "the file has no such column",
                Advice.NONE));
      }
    }
    others.forEach(name -> problems.add(mismatch(name, "the contract has no such field")));
    if (problems.isEmpty() && Collections.disjoint(present, expected)) {
      problems.add(mismatch(null, "the file has none of the contract's fields"));
    }
    boolean ordered = this == EXACT && problems.isEmpty();
    for (int i = 0; ordered && i < fields.size(); i++) {
      if (i >= header.size() || !header.get(i).equals(expected.get(i))) {
        problems.add(
            mismatch(
                fields.get(i).name,
                "the column is number "
                    + (header.indexOf(expected.get(i)) + 1)
                    + ", not "
                    + (i + 1)));
      }
    }
    return problems;
  }

  private boolean allowsFewer() {
    return this == SUPERSET || this == PARTIAL;
  }

  private static Problem mismatch(@Nullable String field, String what) {
    return new Problem(Problem.Rule.FIELDS_MATCH, field, null, what, Advice.NONE);
  }
}
