xof 0303txt 0032
Frame A { FrameTransformMatrix { 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } Mesh { 3; 0;0;0;,1;0;0;,0;1;0;; 1; 3;0,1,2;; MeshTextureCoords { 3; 0;0;,1;0;,0;1;; } SkinWeights { "A"; 1; 0; 1.0; 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } } }
AnimationSet { Animation { {A} AnimationKey { 0; 2; 0;4;1,0,0,0;;, 1;4;0,1,0,0;;; } } }
