/** One class per command, over the flags and the run that they share. */
@NullMarked
package dev.linewise.cli.command;

import org.jspecify.annotations.NullMarked;
