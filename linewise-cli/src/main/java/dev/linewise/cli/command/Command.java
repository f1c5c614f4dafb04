package dev.linewise.cli.command;

import java.util.List;

/** A command that reads files. */
interface Command {
  String name();

  /** One line for the list of commands. */
  String summary();

  /** Whole command lines for its help. */
  List<String> examples();

  /** The flags that only this command has. */
  default List<Flag> flags() {
    return List.of();
  }

  /** Returns false if the data was found bad, and that has been said. */
  boolean run(Arguments arguments, Run run);
}
