/** Inputs with their right answers, for the tests of every engine. */
@NullMarked
package dev.linewise.testkit;

import org.jspecify.annotations.NullMarked;
