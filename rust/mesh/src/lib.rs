//! The mesher: a padded voxel volume in, vertex arrays out.
