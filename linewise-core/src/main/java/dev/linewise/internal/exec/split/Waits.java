package dev.linewise.internal.exec.split;

/** Waiting that an interrupt does not cut short, for threads that must be seen to their end. */
public final class Waits {
  /** A wait that an interrupt can break off. */
  public interface Wait {
    void run() throws InterruptedException;
  }

  private Waits() {}

  /** Waits out interrupts, which reading a file then notices, and keeps the thread's flag. */
  public static void uninterruptibly(Wait wait) {
    boolean interrupted = false;
    while (true) {
      try {
        wait.run();
        break;
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
