/** Works out which columns {@code cat} writes, with their names and types. */
@NullMarked
package dev.linewise.cli.columns;

import org.jspecify.annotations.NullMarked;
