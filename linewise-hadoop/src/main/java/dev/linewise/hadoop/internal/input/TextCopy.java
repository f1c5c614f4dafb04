package dev.linewise.hadoop.internal.input;

import dev.linewise.internal.bytes.Words;
import java.io.DataInput;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.SwappedDataInputStream;
import org.apache.hadoop.io.Text;

/**
 * {@link Text#set(byte[], int, int)} for short lines. An array copy branches on its length, and
 * when lengths vary those branches cost more than all the rest of reading a line. So two whole
 * words are copied, and the text is then told its length.
 */
final class TextCopy {
  private static final int SHORT = 2 * Long.BYTES;

  /** Reading it changes nothing, and reading is the one way to set only a text's length. */
  private static final DataInput ALREADY_THERE =
      new SwappedDataInputStream(InputStream.nullInputStream()) {
        @Override
        public void readFully(byte[] target, int offset, int length) {}
      };

  private TextCopy() {}

  /** The source is a padded array. */
  static void set(Text text, byte[] source, int start, int length) throws IOException {
    byte[] target = text.getBytes();
    if (length <= SHORT && target.length >= SHORT) {
      Words.set(target, 0, Words.get(source, start));
      Words.set(target, Long.BYTES, Words.get(source, start + Long.BYTES));
      text.readWithKnownLength(ALREADY_THERE, length);
      return;
    }
    // Lines of one width keep an array of just that width, as under TextInputFormat.
    if (length < target.length && target.length < SHORT) {
      text.set(new byte[SHORT]);
    }
    text.set(source, start, length);
  }
}
