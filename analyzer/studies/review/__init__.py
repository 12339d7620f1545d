"""Which of my moves were mistakes, and what did they cost?"""
