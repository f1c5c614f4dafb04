package dev.linewise.internal.format.text;

import dev.linewise.internal.bytes.Words;
import dk.brics.automaton.Automaton;
import dk.brics.automaton.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a regular expression is found in ASCII text, with one lookup for each byte.
 * Immutable.
 */
final class RegexTable {
  // The results of a search. In the table they stand in place of a state.
  static final int FOUND = -1;
  static final int NOT_FOUND = -2;
  static final int UNDECIDED = -3;

  /**
   * A state is the index of its row, which has an entry for each byte and then the result if the
   * text ends.
   */
  private static final int ROW = 257;

  private final int[] next;
  private final int start;

  private RegexTable(Automaton automaton) {
    List<State> states = new ArrayList<>(automaton.getStates());
    next = new int[ROW * states.size()];
    Arrays.fill(next, UNDECIDED);
    for (int row = 0; row < states.size(); row++) {
      State state = states.get(row);
      for (char value = 0; value < RegexTranslator.START; value++) {
        next[ROW * row + value] = entry(state.step(value), states);
      }
      State last = state.step(RegexTranslator.END);
      next[ROW * row + ROW - 1] = last != null && last.isAccept() ? FOUND : NOT_FOUND;
    }
    start = entry(automaton.getInitialState().step(RegexTranslator.START), states);
  }

  /** Null for an expression that only Java can run. */
  static @Nullable RegexTable of(String regex) {
    Automaton automaton = RegexTranslator.translate(regex);
    return automaton == null ? null : new RegexTable(automaton);
  }

  /**
   * {@link #UNDECIDED} if it meets a byte that is not ASCII, or if the slice ends in a line end,
   * before which {@code $} matches too.
   */
  int search(byte[] bytes, int from, int to) {
    if (from < to && Words.isBreak(bytes[to - 1])) {
      return UNDECIDED;
    }
    int[] table = next;
    int state = start;
    for (int at = from; at < to && state >= 0; at++) {
      state = table[state + (bytes[at] & 0xff)];
    }
    return state < 0 ? state : table[state + ROW - 1];
  }

  private static int entry(@Nullable State state, List<State> states) {
    return state == null ? NOT_FOUND : state.isAccept() ? FOUND : ROW * states.indexOf(state);
  }
}
