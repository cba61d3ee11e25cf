"""What happens to a person across all features: merging, exporting, deleting."""
