package dev.linewise.benchmarks.report;

import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** Ratios as bars on a log scale: to the right of 1x we are faster, to the left slower. */
final class Chart {
  private static final int WIDTH = 900;
  private static final int ROW = 22;
  private static final int TOP = 52;
  private static final int LEFT = 400;
  private static final int PIXELS_PER_DECADE = 140;
  private static final List<String> TICKS = List.of("0.1", "0.3", "1", "3", "10", "30", "100");

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  static String svg(List<Result> results) {
    return new Chart().draw(results);
  }

  private String draw(List<Result> results) {
    int height = TOP + ROW * results.size() + 10;
    svg.append(
        String.format(
            Locale.ROOT,
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">
            <rect width="100%%" height="100%%" fill="white"/>
            """,
            WIDTH,
            height));
    text(WIDTH / 2, 18, "middle", "The peer's time divided by Linewise's (log scale)");
    for (String tick : TICKS) {
      int x = xOf(Double.parseDouble(tick));
      box(x, TOP - 6, 1, height - TOP, tick.equals("1") ? "#444" : "#ddd");
      text(x, TOP - 12, "middle", tick + "x");
    }
    for (int i = 0; i < results.size(); i++) {
      bar(results.get(i), TOP + ROW * i);
    }
    return svg.append("</svg>\n").toString();
  }

  private void bar(Result result, int y) {
    int one = xOf(1);
    int end = xOf(result.ratio());
    box(Math.min(one, end), y, Math.abs(end - one), ROW - 6, end < one ? "#c8642d" : "#2d6fb0");
    text(10, y + 12, "start", result.name());
    text(160, y + 12, "start", "against " + result.peer().label());
    text(Math.max(one, end) + 6, y + 12, "start", Table.ratio(result));
  }

  /** A ratio past either end of the scale stops there; its label still gives the figure. */
  private static int xOf(double ratio) {
    double decades = Math.max(-1.2, Math.min(2.2, Math.log10(ratio)));
    return LEFT + (int) Math.round((decades + 1) * PIXELS_PER_DECADE);
  }

  private void box(int x, int y, int width, int height, String colour) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
            x,
            y,
            width,
            height,
            colour));
  }

  private void text(int x, int y, String anchor, String text) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>\n",
            x,
            y,
            anchor,
            StringEscapeUtils.escapeXml10(text)));
  }
}
