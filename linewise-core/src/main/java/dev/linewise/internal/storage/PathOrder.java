package dev.linewise.internal.storage;

import java.util.Comparator;

/** Puts {@code part-9} before {@code part-10}. Paths that differ in leading zeros go by text. */
final class PathOrder implements Comparator<String> {
  @Override
  public int compare(String a, String b) {
    int i = 0;
    int j = 0;
    while (i < a.length() && j < b.length()) {
      if (!isDigit(a, i) || !isDigit(b, j)) {
        int order = a.charAt(i++) - b.charAt(j++);
        if (order != 0) {
          return order;
        }
        continue;
      }
      i = pastZeros(a, i);
      j = pastZeros(b, j);
      int firstDifference = 0;
      for (; isDigit(a, i) && isDigit(b, j); i++, j++) {
        firstDifference = firstDifference != 0 ? firstDifference : a.charAt(i) - b.charAt(j);
      }
      int order = isDigit(a, i) ? 1 : isDigit(b, j) ? -1 : firstDifference;
      if (order != 0) {
        return order;
      }
    }
    return i < a.length() ? 1 : j < b.length() ? -1 : a.compareTo(b);
  }

  private static int pastZeros(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == '0') {
      at++;
    }
    return at;
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }
}
