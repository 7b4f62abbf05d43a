"""The table screen and the phones. It holds no rules. Private."""
