/** The grammar of {@code where}, and the predicates that it is bound to. */
@NullMarked
package dev.linewise.internal.query.filter;

import org.jspecify.annotations.NullMarked;
