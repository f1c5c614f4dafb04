/** What commands do with rows, in a form that any engine runs. */
@NullMarked
package dev.linewise.internal.op;

import org.jspecify.annotations.NullMarked;
