"""Mock pins and a model of the panel, under the real gpiozero and luma. Shared by sim, script and the tests."""
