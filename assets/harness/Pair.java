import java.util.AbstractMap;
import java.util.Objects;

/** The pair that LeetCode supplies, with {@code getKey} and {@code getValue}. */
class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    Pair(K key, V value) {
        super(key, value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Pair && super.equals(other);
    }

    /** An entry's own hash gives a whole grid's cells only a few hundred values. */
    @Override
    public int hashCode() {
        return Objects.hashCode(getKey()) * 1009 + Objects.hashCode(getValue());
    }
}
