"""Who plays in a record of many games, how, and with whose help?"""
