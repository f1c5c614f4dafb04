package dev.linewise.internal.op.stats;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** Tells files of numbers from files of text by their first lines, whatever the filters keep. */
final class LineSample {
  private static final int LINES = 100;
  private static final int BYTES = 16 << 10;

  private final Numbers parser = new Numbers(NumberNotation.EITHER);
  private int numbers;
  private int texts;

  private LineSample() {}

  /** Whether most lines are no numbers or, where bad records are expected, all of them. */
  static boolean isText(List<InputFile> files) {
    LineSample sample = new LineSample();
    for (int i = 0; i < files.size() && sample.numbers + sample.texts < LINES; i++) {
      sample.add(files.get(i));
    }
    boolean strict = OnError.of(files.get(0).options()) == OnError.FAIL;
    return sample.texts > sample.numbers && (strict || sample.numbers == 0);
  }

  private void add(InputFile file) {
    Window top = file.peek(BYTES);
    Frames frames = new Frames();
    file.newScanner().scan(ScanRequest.of(top, top.to), frames);
    // No number is as long as a line that fills the sample.
    texts += frames.end().exit() == top.from && !top.ended() ? 1 : 0;
    List<String> missing = file.options().list(Option.MISSING);
    for (int line = 0; line < frames.count && numbers + texts < LINES; line++) {
      Numbers.Outcome kind = parser.parse(top.bytes, frames.starts[line], frames.ends[line]);
      String text = Bytes.string(top.bytes, frames.starts[line], frames.ends[line]).strip();
      if (kind != Numbers.Outcome.EMPTY && !missing.contains(text)) {
        boolean number = kind != Numbers.Outcome.INVALID || parser.isAmbiguous();
        numbers += number ? 1 : 0;
        texts += number ? 0 : 1;
      }
    }
  }
}
