/** What is wrong and what to do, as values, and their wording for each front end. */
@NullMarked
package dev.linewise.internal.problem;

import org.jspecify.annotations.NullMarked;
