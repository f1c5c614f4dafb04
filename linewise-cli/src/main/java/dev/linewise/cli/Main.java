package dev.linewise.cli;

import dev.linewise.LinewiseException;
import dev.linewise.UsageException;
import dev.linewise.cli.command.Commands;
import dev.linewise.cli.print.Console;
import dev.linewise.internal.io.storage.StoredFile;
import java.io.InterruptedIOException;
import java.util.List;

/** Runs a command, and turns whatever goes wrong into one line and an exit code. */
public final class Main {
  private static final int FAILED = 1;
  private static final int BAD_USAGE = 2;

  private Main() {}

  public static void main(String[] args) {
    // A command is over too soon to see by itself that a file is still growing.
    System.getProperties().putIfAbsent(StoredFile.GROWTH_WAIT, "500");
    System.exit(run(List.of(args), Console.ofProcess()));
  }

  static int run(List<String> args, Console console) {
    try {
      return Commands.run(args, console) ? 0 : FAILED;
    } catch (Console.Closed e) {
      return 0;
    } catch (UsageException e) {
      console.note(e.getMessage());
      return BAD_USAGE;
    } catch (LinewiseException e) {
      // A signal has stopped the writing, and its sender needs no telling.
      if (!(e.getCause() instanceof InterruptedIOException cause && cause.getMessage() == null)) {
        console.error(e.getMessage());
      }
    } catch (OutOfMemoryError e) {
      console.note(
          "out of memory in a heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MiB; lower --threads, or give a larger heap, as in LINEWISE_OPTS=-Xmx8g");
    } catch (RuntimeException | Error e) {
      if (Boolean.getBoolean("linewise.trace")) {
        throw e;
      }
      console.note("unexpected " + e + "; LINEWISE_OPTS=-Dlinewise.trace=true shows where");
    }
    return FAILED;
  }
}
