/** A query, and its binding to the files of one syntax. */
@NullMarked
package dev.linewise.internal.query;

import org.jspecify.annotations.NullMarked;
