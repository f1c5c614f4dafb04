/** What users see: rows, tables, messages and progress. */
@NullMarked
package dev.linewise.cli.print;

import org.jspecify.annotations.NullMarked;
