package dev.linewise.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.print.Console.Device;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ProgressTest {
  @Test
  @Timeout(30)
  void showsRateAndTimeLeftAndThenClearsItsLine() throws InterruptedException {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(OutputStream.nullOutputStream(), Device.FILE, err, Device.TERMINAL);
    AtomicLong done = new AtomicLong();
    Progress progress = Progress.start(console, 100_000L << 20, () -> done.addAndGet(100L << 20));
    while (!err.toString(UTF_8)
        .matches("(?s).*/100000 MiB \\(0:00:\\d\\d / 0:\\d\\d:\\d\\d\\) [1-9]\\d* MiB/s.*")) {
      Thread.sleep(50);
    }
    progress.close();
    assertThat(err.toString(UTF_8)).matches("(?s).*\r +\r").doesNotContain("\n");
  }
}
