package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.print.Console;
import dev.linewise.cli.print.Console.Device;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** What a command gave. */
record Result(int exit, String out, String err) {
  /** Runs a command in this process, with its output going to a pipe. */
  static Result of(Object... args) {
    return on(Device.PIPE, args);
  }

  static Result on(Device device, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(
            Arrays.stream(args).map(Object::toString).toList(),
            new Console(out, device, err, Device.FILE));
    return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The output of a command that succeeded and had nothing else to say. */
  String quietOut() {
    assertThat(err).isEmpty();
    assertThat(exit).isZero();
    return out;
  }

  /** The output of a command that succeeded. */
  String ok() {
    assertThat(exit).as(err).isZero();
    return out;
  }

  /** The one line of a command that failed with this code. */
  String error(int code) {
    assertThat(exit).as(err).isEqualTo(code);
    assertThat(err).hasLineCount(1).doesNotContain("unexpected java");
    return err.strip();
  }
}
