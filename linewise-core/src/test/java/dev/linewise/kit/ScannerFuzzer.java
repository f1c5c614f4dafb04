package dev.linewise.kit;

import java.util.List;
import java.util.function.IntUnaryOperator;

/** The Jazzer target. An input's first bytes choose format and options; the rest is the file. */
public final class ScannerFuzzer {
  private static final int CHOICES = 18;
  private static final List<Recipe> RECIPES = List.of(Recipe.values());

  private ScannerFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length < CHOICES) {
      return;
    }
    int[] next = {0};
    IntUnaryOperator choice = alternatives -> (input[next[0]++] & 0xff) % alternatives;
    Recipe recipe = RECIPES.get(choice.applyAsInt(RECIPES.size()));
    boolean transcoded = choice.applyAsInt(8) == 7;
    Sample sample = recipe.sample(input, CHOICES, choice);
    SplitKit.spotCheck(transcoded ? sample.with("charset=GB18030") : sample, 1);
  }
}
