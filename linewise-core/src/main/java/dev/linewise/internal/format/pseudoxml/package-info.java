/** Text between tags that need not be XML. */
@NullMarked
package dev.linewise.internal.format.pseudoxml;

import org.jspecify.annotations.NullMarked;
