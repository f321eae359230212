/**
 * The public Java API: a {@link swizzle.api.Request} enters, and an {@link swizzle.api.Answer}
 * leaves. Every other package is internal, and may change in any release.
 */
@NullMarked
package swizzle.api;

import org.jspecify.annotations.NullMarked;
