/**
 * Internal. Symbolic values: C operations on unknown inputs enter, and terms and their normal forms
 * leave.
 */
@NullMarked
package swizzle.term;

import org.jspecify.annotations.NullMarked;
