package dev.linewise.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.DataException;
import dev.linewise.internal.op.write.OutBuffer;
import dev.linewise.internal.problem.Texts;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Standard output for data and standard error for all else, both in UTF-8. */
public final class Console {
  /** What a stream leads to. */
  public enum Device {
    TERMINAL,
    PIPE,
    FILE
  }

  /** Whoever read standard output has stopped, as {@code head} does. */
  public static final class Closed extends RuntimeException {}

  private final OutputStream out;
  private final Device outDevice;
  private final PrintStream err;
  private final Device errDevice;
  private final LongAdder guardedCells = new LongAdder();

  /** The width of the progress bar that is on the screen. */
  private int statusWidth;

  public Console(OutputStream out, Device outDevice, OutputStream err, Device errDevice) {
    this.out = out;
    this.outDevice = outDevice;
    this.err = new PrintStream(err, true, UTF_8);
    this.errDevice = errDevice;
  }

  public static Console ofProcess() {
    return new Console(
        new FileOutputStream(FileDescriptor.out),
        device("linewise.stdout"),
        new FileOutputStream(FileDescriptor.err),
        device("linewise.stderr"));
  }

  /** Java cannot tell for each stream apart, so the Unix launcher does. */
  @SuppressWarnings("SystemConsoleNull") // linewise.cmd asks for the console that is null in a pipe
  private static Device device(String property) {
    String told = System.getProperty(property);
    if (told != null) {
      return Device.valueOf(told);
    }
    return System.console() == null ? Device.PIPE : Device.TERMINAL;
  }

  public Device outDevice() {
    return outDevice;
  }

  public boolean showsProgress() {
    return errDevice == Device.TERMINAL;
  }

  public void print(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    write(bytes, 0, bytes.length);
  }

  /** Prints what the buffer holds, and empties it. */
  public void print(OutBuffer buffer) {
    int length = buffer.size();
    buffer.clear();
    countGuardedCells(buffer.takeGuardedCells());
    write(buffer.bytes(), 0, length);
  }

  /** Standard output, which throws as {@link #print} does. */
  OutputStream stream() {
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int length) {
        Console.this.write(bytes, from, length);
      }
    };
  }

  void countGuardedCells(long more) {
    guardedCells.add(more);
  }

  /** The printed cells that were guarded against running as formulas. */
  public long guardedCells() {
    return guardedCells.sum();
  }

  /** A line about the run as a whole. */
  public void note(@Nullable String message) {
    error("linewise: " + message);
  }

  /** A line that starts with its place. */
  public synchronized void error(@Nullable String message) {
    status("");
    err.print(Texts.printable(String.valueOf(message)) + "\n");
  }

  /** Replaces the line that shows progress; an empty one clears it. */
  synchronized void status(String line) {
    if (statusWidth > 0 || !line.isEmpty()) {
      err.print("\r" + line + " ".repeat(Math.max(0, statusWidth - line.length())) + "\r");
      statusWidth = line.length();
    }
  }

  private synchronized void write(byte[] bytes, int from, int length) {
    if (outDevice != Device.FILE) {
      status("");
    }
    try {
      out.write(bytes, from, length);
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
        throw new Closed();
      }
      throw new DataException("standard output", e);
    }
  }
}
