"""The only users of gpiozero, lgpio and luma. Nothing here touches hardware on import."""
