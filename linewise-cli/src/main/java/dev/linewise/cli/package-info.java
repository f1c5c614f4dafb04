/** The linewise command. Nothing here is API. */
@NullMarked
package dev.linewise.cli;

import org.jspecify.annotations.NullMarked;
