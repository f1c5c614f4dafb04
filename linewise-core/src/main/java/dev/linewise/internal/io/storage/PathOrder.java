package dev.linewise.internal.io.storage;

import dev.linewise.internal.io.DataFile;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Puts {@code part-9} before {@code part-10}. Paths that differ in leading zeros go by text. */
final class PathOrder implements Comparator<String> {
  private record Keyed(String key, DataFile file) implements Comparable<Keyed> {
    @Override
    public int compareTo(Keyed other) {
      return key.compareTo(other.key);
    }
  }

  @Override
  public int compare(String a, String b) {
    return key(a).compareTo(key(b));
  }

  /** Sorts files by name, and makes the key of each only once. */
  static void sort(List<DataFile> files) {
    Keyed[] keyed = new Keyed[files.size()];
    for (int i = 0; i < keyed.length; i++) {
      keyed[i] = new Keyed(key(files.get(i).name()), files.get(i));
    }
    Arrays.sort(keyed);
    for (int i = 0; i < keyed.length; i++) {
      files.set(i, keyed[i].file);
    }
  }

  /** Text that sorts as the path should: each number has its length in front, and no zeros. */
  private static String key(String path) {
    char[] text = path.toCharArray();
    char[] key = new char[3 * text.length + 1];
    int size = 0;
    for (int at = 0; at < text.length; ) {
      if (!isDigit(text, at)) {
        key[size++] = text[at++];
        continue;
      }
      key[size++] = '0';
      int length = size++;
      for (; isDigit(text, at); at++) {
        if (text[at] != '0' || key[length] > 0) {
          key[size++] = text[at];
          key[length]++;
        }
      }
    }
    return new String(key, 0, size + 1).concat(path);
  }

  private static boolean isDigit(char[] text, int at) {
    return at < text.length && text[at] >= '0' && text[at] <= '9';
  }
}
