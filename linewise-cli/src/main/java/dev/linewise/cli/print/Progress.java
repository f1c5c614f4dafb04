package dev.linewise.cli.print;

import java.text.DecimalFormat;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar with rate and time left, which shows once a run has lasted long enough to want one. */
public final class Progress implements Runnable, AutoCloseable {
  private static final int DELAY_MILLIS = 1000;
  private static final int STEP_MILLIS = 200;
  private static final int WIDTH = 79;

  private final Console console;
  private final long total;
  private final LongSupplier done;
  private final CountDownLatch closed = new CountDownLatch(1);

  private Progress(Console console, long total, LongSupplier done) {
    this.console = console;
    this.total = total;
    this.done = done;
  }

  /** Counts in bytes; {@code total} is -1 if it is not known. */
  public static Progress start(Console console, long total, LongSupplier done) {
    Progress progress = new Progress(console, total, done);
    Thread thread = new Thread(progress, "linewise-progress");
    thread.setDaemon(true);
    thread.start();
    return progress;
  }

  @Override
  public void run() {
    try {
      if (closed.await(DELAY_MILLIS, TimeUnit.MILLISECONDS)) {
        return;
      }
      try (ProgressBar bar = newBar()) {
        while (!closed.await(STEP_MILLIS, TimeUnit.MILLISECONDS)) {
          bar.stepTo(done());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    console.status("");
  }

  private ProgressBar newBar() {
    return ProgressBar.builder()
        .setInitialMax(total)
        .startsFrom(done(), Duration.ofMillis(DELAY_MILLIS))
        .setUnit(" MiB", 1 << 20)
        .showSpeed(new DecimalFormat("0"))
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(STEP_MILLIS)
        .continuousUpdate()
        .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
        .build();
  }

  /** The top of a file is read twice, so the count can pass the total. */
  private long done() {
    return total < 0 ? done.getAsLong() : Math.min(total, done.getAsLong());
  }

  private synchronized void show(String line) {
    if (closed.getCount() > 0) {
      console.status(line);
    }
  }
}
